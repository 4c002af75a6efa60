# The game that tools/test-web plays in a browser.
scoria_add_game(web-trial SOURCES trial.c ASSETS ${PROJECT_SOURCE_DIR}/src/app/program)
