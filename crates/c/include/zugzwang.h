/* Zugzwang for any engine that can call C. All text is UTF-8 and ends with a zero byte.
 *
 * A function that returns text returns JSON, never NULL, which is then yours to pass to
 * zugzwang_free_text. A refused call returns {"error": "..."} and changes nothing. No fault inside
 * the library unwinds into your code: it is such a reply too.
 *
 * Use each room or bot from one thread at a time. Different ones are independent. */
#ifndef ZUGZWANG_H
#define ZUGZWANG_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A whole table: the rules, the deal, the bots and the score. Seats are 0 to 3, and 0 moves first.
 * Between two calls it is always a person's turn, or the game is over. */
typedef struct ZugzwangRoom ZugzwangRoom;

/* Deals, and lets the bots play up to a person's turn. Of the options only "seats" is required:
 *
 *     {"seats": ["person", "loyal", "liar", "thinker"], "seed": 1, "hand_size": 11, "vocabulary": 2}
 *
 * A seat is "person", an agent as for zugzwang_load, {"checkpoint": "its bytes in base64"} or
 * {"player": "the text of a player file"}. Beside a checkpoint, "character": "loyal" seats that
 * opponent on its network. On failure it returns NULL and, unless `error` is NULL,
 * sets `*error` to a message for zugzwang_free_text. */
ZugzwangRoom *zugzwang_room_new(const char *options, char **error);

/* All that `seat` may see: {"hand": [...], "legal": [...], "to_move": 0, "over": false, ...}. */
char *zugzwang_room_scene(ZugzwangRoom *room, int seat);

/* What an onlooker may see: until the game is over, no hand and no objective. */
char *zugzwang_room_public_scene(ZugzwangRoom *room);

/* Takes a person's turn, lets the bots play on, and returns the seat's new scene. A stuck seat
 * gives no card, and the other keys are optional:
 *
 *     {"card": "7", "objective": "help:2", "say": "has_ace"} */
char *zugzwang_room_take_turn(ZugzwangRoom *room, int seat, const char *turn);

/* Advice for the person on turn: {"card": "7", "reason": "...", ...}. It is for `objective`, such
 * as "duck", or with NULL for the one held. It searches, so keep it off a thread that draws. */
char *zugzwang_room_hint(ZugzwangRoom *room, int seat, const char *objective);

/* The odds and the mistakes of `seat` in a finished game. It takes about a second. */
char *zugzwang_room_review(ZugzwangRoom *room, int seat);

/* The game, for `zugzwang replay`. It shows every hand, so keep it from players until the end. */
char *zugzwang_room_record(ZugzwangRoom *room);

/* Deals new cards, keeps the score, and returns the public scene. The first of the options'
 * "seats" moves to `seat`, with the others after it, or with ZUGZWANG_SAME_SEATS nobody moves. */
#define ZUGZWANG_SAME_SEATS (-1)
char *zugzwang_room_next_deal(ZugzwangRoom *room, int seat);

/* Deals the same cards again, for a game that is not scored, and returns the public scene. */
char *zugzwang_room_replay_deal(ZugzwangRoom *room);

/* A list of sentences: what the bots are asked to do here and were not trained to. */
char *zugzwang_room_warnings(ZugzwangRoom *room);

/* One player alone, for an engine that keeps the rules itself. */
typedef struct ZugzwangBot ZugzwangBot;

/* Loads an agent: "bot", "easy", another built-in name, or the path of a checkpoint, run or
 * player file, with "@loyal" or the like after it for that opponent on its network. Its draws come
 * from `seed`. It fails as zugzwang_room_new does. */
ZugzwangBot *zugzwang_load(const char *agent, uint64_t seed, char **error);

/* Answers one position as `zugzwang advise` does. */
char *zugzwang_advise(ZugzwangBot *bot, const char *position);

/* All three take NULL too. */
void zugzwang_free_text(char *text);
void zugzwang_room_free(ZugzwangRoom *room);
void zugzwang_free(ZugzwangBot *bot);

#ifdef __cplusplus
}
#endif

#endif
