// Asks for a hint, plays another move, and notices that the game is lost.

#include <stdio.h>
#include <string.h>

#include "slideout.h"

// Snake a needs the one-use deflector at [2, 1], which snake b would spend.
static const char *const START =
    "{\"level\": {\"width\": 4, \"height\": 3, \"walls\": [[3, 1]],"
    " \"pieces\": [{\"id\": \"a\", \"path\": [[1, 1], [0, 1]]},"
    "              {\"id\": \"b\", \"path\": [[2, 2]], \"directions\": \"U\"}],"
    " \"deflectors\": [{\"cell\": [2, 1], \"direction\": \"U\", \"once\": true}]}}";

int main(void) {
  char *answer;
  SlideoutGame *game = slideout_game_new(START, &answer);
  if (!game) fprintf(stderr, "%s\n", answer);
  slideout_free(answer);
  if (!game) return 1;

  answer = slideout_game_call(game, "{\"command\": \"hint\"}", NULL);
  printf("hint: %s\n", answer);
  slideout_free(answer);

  slideout_free(slideout_game_call(game, "{\"command\": \"play\", \"move\": \"b\"}", NULL));

  // A real game would read answers with its JSON library.
  answer = slideout_game_call(game, "{\"command\": \"can_win\"}", NULL);
  if (strstr(answer, "\"can_win\":false")) puts("after b the game is lost");
  slideout_free(answer);

  slideout_game_free(game);
  return 0;
}
