"""What the scripts that make the games' art and sound have in common.

`blend` runs inside Blender; the others need only numpy. A script finds them by

    PYTHONPATH=games python3 games/NAME/source/sounds.py
    PYTHONPATH=games blender --background --factory-startup --python-use-system-env \\
        --python-exit-code 1 --python games/NAME/source/levels.py
"""
