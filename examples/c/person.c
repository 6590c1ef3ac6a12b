/* Takes a person's turns, where a game would draw the scene and wait for a tap. It plays the lowest
 * card, asks for help, and sides with the Duck once it is stuck. Each game is printed as a record.
 *
 *     person [OPPONENT] [GAMES]
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "zugzwang.h"

enum { PERSON = 0 };

/* A real engine has a JSON parser. This one only looks for what it needs. */
static char *checked(char *reply) {
    if (strstr(reply, "{\"error\":") == reply) {
        fprintf(stderr, "%s\n", reply);
        exit(1);
    }
    return reply;
}

static void play(ZugzwangRoom *room) {
    char *scene = checked(zugzwang_room_scene(room, PERSON));
    while (strstr(scene, "\"over\":false")) {
        char card[3];
        char turn[64] = "{\"objective\": \"duck\"}";
        if (sscanf(strstr(scene, "\"legal\":"), "\"legal\":[\"%2[^\"]", card) == 1) {
            snprintf(turn, sizeof turn, "{\"card\": \"%s\", \"say\": \"help_me\"}", card);
        }
        zugzwang_free_text(scene);
        scene = checked(zugzwang_room_take_turn(room, PERSON, turn));
    }
    zugzwang_free_text(scene);

    char *record = checked(zugzwang_room_record(room));
    puts(record);
    zugzwang_free_text(record);
}

int main(int count, char **arguments) {
    char options[1024];
    const char *opponent = count > 1 ? arguments[1] : "spiteful";
    snprintf(options, sizeof options, "{\"seats\": [\"person\", \"loyal\", \"liar\", \"%s\"], \"seed\": 1}", opponent);
    char *error;
    ZugzwangRoom *room = zugzwang_room_new(options, &error);
    if (!room) {
        fprintf(stderr, "%s\n", error);
        zugzwang_free_text(error);
        return 2;
    }
    for (int games = count > 2 ? atoi(arguments[2]) : 10; games > 0; games--) {
        play(room);
        zugzwang_free_text(checked(zugzwang_room_next_deal(room, ZUGZWANG_SAME_SEATS)));
    }
    zugzwang_room_free(room);
    return 0;
}
