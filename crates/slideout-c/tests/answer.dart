// Answers lines as answer.c does. First it cancels its argument, a request for an endless search.

import 'dart:async';
import 'dart:convert';
import 'dart:io';

import '../dart/slideout.dart';

Future<void> main(List<String> arguments) async {
  final cancel = Cancel();
  Timer(const Duration(milliseconds: 50), cancel.cancel);
  final stopped = await callInBackground(jsonDecode(arguments[0]) as Json, cancel: cancel);
  if (stopped['limit'] != 'cancelled') throw StateError('not cancelled: $stopped');

  var game = Game('X0.1');
  if (game.legalMoves.single['piece'] != '1') throw StateError('wrong: ${game.legalMoves}');
  final hint = await game.hint(shortest: true);
  if (hint?['piece'] != '1') throw StateError('wrong: $hint');
  final outdated = game.hint();
  game.play('1');
  if (await outdated != null) throw StateError('a hint for another position');

  Future<Json> answer(String to, Json request) async {
    if (to == 'call') return call(request);
    if (to == 'game') return game.callInBackground(request);
    game = Game(request.remove('level') as Object, request);
    return {
      'warnings': [
        for (final message in game.warnings) {'kind': 'text', 'message': message},
      ],
    };
  }

  await for (final line in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    final to = line.split(' ').first;
    try {
      print(jsonEncode(await answer(to, jsonDecode(line.substring(to.length)) as Json)));
    } on SlideoutException catch (bad) {
      print(
        jsonEncode({
          'error': bad.message,
          'kind': bad.kind,
          'line': bad.line,
          'column': bad.column,
          'readings': bad.readings,
        }),
      );
    }
  }
}
