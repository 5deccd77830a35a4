// Answers lines of `call REQUEST`, `start REQUEST` and `game REQUEST`, for known_answers.py.

#include <stdio.h>
#include <string.h>

#include "slideout.h"

int main(void) {
  static char line[1 << 16];
  SlideoutGame *game = NULL;
  while (fgets(line, sizeof line, stdin)) {
    const char *request = strchr(line, ' ');
    char *answer;
    if (line[0] == 's') {
      slideout_game_free(game);
      game = slideout_game_new(request, &answer);
    } else {
      answer = line[0] == 'g' ? slideout_game_call(game, request, NULL) : slideout_call(request);
    }
    puts(answer);
    slideout_free(answer);
  }
  slideout_game_free(game);
  return 0;
}
