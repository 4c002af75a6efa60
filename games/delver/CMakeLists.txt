scoria_add_game(delver SOURCES delver.c hero.c bag.c effects.c screens.c ASSETS assets)
