#include <stdio.h>
#include "zugzwang.h"
int main(void) {
    ZugzwangRoom *room = zugzwang_room_new("{\"seats\": [\"bot\", \"loyal\", \"liar\", \"spiteful\"], \"seed\": 1}", NULL);
    for (int game = 0; game < 1000; game++, zugzwang_free_text(zugzwang_room_next_deal(room, ZUGZWANG_SAME_SEATS))) {
        char *record = zugzwang_room_record(room);
        puts(record), zugzwang_free_text(record);
    }
    zugzwang_room_free(room);
}
