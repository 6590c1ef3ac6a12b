/* Zugzwang bots for any engine that can call C. All text is UTF-8 and ends with a zero byte. */
#ifndef ZUGZWANG_H
#define ZUGZWANG_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One player. Use each from one thread at a time; different ones are independent. */
typedef struct ZugzwangBot ZugzwangBot;

/* Loads an agent: "bot", "easy", another built-in name, or the path of a checkpoint, run or
 * player file. Its draws come from `seed`. On failure it returns NULL and, unless `error` is
 * NULL, sets `*error` to a message for zugzwang_free_text. */
ZugzwangBot *zugzwang_load(const char *agent, uint64_t seed, char **error);

/* Answers one position as `zugzwang advise` does: JSON in, JSON out. A bad position gets
 * {"error": "..."} and leaves the bot usable. The reply is for zugzwang_free_text. */
char *zugzwang_advise(ZugzwangBot *bot, const char *position);

/* Both take NULL too. */
void zugzwang_free_text(char *text);
void zugzwang_free(ZugzwangBot *bot);

#ifdef __cplusplus
}
#endif

#endif
