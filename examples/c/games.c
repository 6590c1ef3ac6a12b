/* A game engine in miniature: it deals, keeps the rules, and asks a bot for every card.
 * Each game is printed as a record, which `zugzwang replay` can check.
 *
 *     games [AGENT] [GAMES]
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "zugzwang.h"

enum { SEATS = 4, HAND = 11, DUCK = 8, DECK = 52, TEXT = 4096 };

static const char *NAMES[] = {"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"};

/* Appends a comma if the list that `text` ends with has an item already. */
static char *next_item(char *text) {
    size_t length = strlen(text);
    if (length > 0) text[length++] = ',';
    return text + length;
}

static char *list(char *text, const int *cards, int count) {
    text[0] = '\0';
    for (int i = 0; i < count; i++) sprintf(next_item(text), "\"%s\"", NAMES[cards[i]]);
    return text;
}

/* The place in `hand` of the bot's card, or -1 if it is stuck. A real engine has a JSON parser. */
static int ask(ZugzwangBot *bot, const int *hand, int count, const char *pile) {
    char cards[128], position[TEXT + 256], wanted[16];
    sprintf(position, "{\"hand\":[%s],\"pile\":[%s]}", list(cards, hand, count), pile);
    char *reply = zugzwang_advise(bot, position);
    if (strstr(reply, "\"error\"")) {
        fprintf(stderr, "%s\n", reply);
        exit(1);
    }
    int place = -1;
    for (int i = 0; i < count; i++) {
        sprintf(wanted, "\"card\":\"%s\"", NAMES[hand[i]]);
        if (strstr(reply, wanted)) place = i;
    }
    zugzwang_free_text(reply);
    return place;
}

static void play(ZugzwangBot *bot) {
    int deck[DECK], left[SEATS] = {HAND, HAND, HAND, HAND}, *duck = deck + SEATS * HAND, turned = 1;
    for (int i = 0; i < DECK; i++) {
        int place = rand() % (i + 1);
        deck[i] = place < i ? deck[place] : 0;
        deck[place] = i / 4;
    }
    char cards[128], pile[TEXT], moves[TEXT] = "";
    printf("{\"hands\":[");
    for (int seat = 0; seat < SEATS; seat++) printf("%s[%s]", seat ? "," : "", list(cards, deck + seat * HAND, HAND));
    printf("],\"duck\":[%s],", list(cards, duck, DUCK));

    sprintf(pile, "{\"card\":\"%s\",\"by\":\"duck\"}", NAMES[duck[0]]);
    for (int seat = 0; turned < DUCK; seat = (seat + 1) % SEATS) {
        int *hand = deck + seat * HAND, place = ask(bot, hand, left[seat], pile);
        if (place < 0) {
            sprintf(next_item(pile), "{\"card\":\"%s\",\"by\":\"duck\"}", NAMES[duck[turned++]]);
            continue;
        }
        sprintf(next_item(pile), "{\"card\":\"%s\",\"by\":%d}", NAMES[hand[place]], seat);
        sprintf(next_item(moves), "\"%s\"", NAMES[hand[place]]);
        hand[place] = hand[--left[seat]];
        if (left[seat] == 0) break;
    }
    printf("\"moves\":[%s]}\n", moves);
}

int main(int count, char **arguments) {
    char *error;
    ZugzwangBot *bot = zugzwang_load(count > 1 ? arguments[1] : "bot", 0, &error);
    if (!bot) {
        fprintf(stderr, "%s\n", error);
        zugzwang_free_text(error);
        return 2;
    }
    for (int games = count > 2 ? atoi(arguments[2]) : 10; games > 0; games--) play(bot);
    zugzwang_free(bot);
    return 0;
}
