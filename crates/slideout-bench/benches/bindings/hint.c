// Starts the game of its first argument, and times as many hints as its second says.
// It prints the nanoseconds for one hint, and the answer.

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "slideout.h"

static const char *const HINT = "{\"command\": \"hint\"}";

static long long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  SlideoutGame *game = slideout_game_new(arguments[1], NULL);
  long long hints = atoi(arguments[2]), best = LLONG_MAX;
  for (int batch = 0; batch < 2; batch++) {
    long long start = now();
    for (int i = 0; i < hints; i++) slideout_free(slideout_game_call(game, HINT, NULL));
    long long each = (now() - start) / hints;
    if (each < best) best = each;
  }
  char *answer = slideout_game_call(game, HINT, NULL);
  printf("%lld %s\n", best, answer);
  slideout_free(answer);
  slideout_game_free(game);
  return 0;
}
