// Null pointers, bad UTF-8, cancelling and threads. Its argument is a request for an endless search.

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "slideout.h"

static void expect(char *answer, const char *part) {
  assert(answer);
  if (!strstr(answer, part)) fprintf(stderr, "%s is not in %s\n", part, answer);
  assert(strstr(answer, part));
  slideout_free(answer);
}

static void *cancel_soon(void *cancel) {
  usleep(100000);
  slideout_cancel(cancel);
  return NULL;
}

static void *ask_often(void *game) {
  for (int i = 0; i < 50; i++) {
    expect(slideout_game_call(game, "{\"command\": \"hint\"}", NULL), "\"remaining\":2");
  }
  return NULL;
}

int main(int count, char **arguments) {
  assert(count == 2);
  expect(slideout_call(NULL), "\"error\":\"the request is a null pointer");
  expect(slideout_call("{\"level\": \"\xff\"}"), "\"error\":\"the request is not UTF-8");
  expect(slideout_call(""), "\"error\":");
  expect(slideout_call("{\"command\": \"read\", \"level\": {\"name\": \"a\\u0000\", \"grid\": [\"0\"]}}"),
         "a\\u0000");
  expect(slideout_game_call(NULL, "{\"command\": \"hint\"}", NULL), "the game is a null pointer");

  char *answer;
  assert(!slideout_game_new(NULL, NULL));
  assert(!slideout_game_new("{\"level\": \"?\"}", &answer));
  expect(answer, "\"column\":1");
  slideout_free(NULL);
  slideout_game_free(NULL);
  slideout_cancel(NULL);
  slideout_cancel_free(NULL);

  pthread_t thread;
  SlideoutGame *game = slideout_game_new("{\"level\": \"X0.1\"}", NULL);
  expect(slideout_game_call(game, NULL, NULL), "the request is a null pointer");
  pthread_create(&thread, NULL, ask_often, game);
  ask_often(game);
  pthread_join(thread, NULL);
  slideout_game_free(game);

  SlideoutCancel *cancel = slideout_cancel_new();
  pthread_create(&thread, NULL, cancel_soon, cancel);
  expect(slideout_call_cancellable(arguments[1], cancel), "\"limit\":\"cancelled\"");
  pthread_join(thread, NULL);
  slideout_cancel_free(cancel);
  return 0;
}
