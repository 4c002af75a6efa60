// How a menu looks.
#pragma once

#include "stage/paint.h"
#include "stage/ui/menu_input.h"

sc_text_layout_desc sc_title_lettering(sc_stage *stage, const sc_page *page);
sc_text_layout_desc sc_paragraph_lettering(sc_stage *stage, const sc_page *page);

void sc_paint_menu(sc_stage *stage, const sc_menu_input *input);
