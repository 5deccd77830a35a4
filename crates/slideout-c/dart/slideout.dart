// slideout for Dart and Flutter. Add this file and the native library to your project.
// docs/engines.md says how, and lists the keys of requests and answers.

import 'dart:convert';
import 'dart:ffi';
import 'dart:io';
import 'dart:isolate';

/// A request, an answer, a level or a move.
typedef Json = Map<String, dynamic>;

/// Answers a request that needs no game, such as solve, check or generate. A bad request throws.
Json call(Json request, {Cancel? cancel}) =>
    _ask(request, (text) => _call(text, cancel?._handle ?? nullptr));

/// As [call], in another isolate, so that a long search does not hold up the screen.
Future<Json> callInBackground(Json request, {Cancel? cancel}) async =>
    await _inBackground(null, request, cancel?._handle.address ?? 0);

/// A level being played.
final class Game implements Finalizable {
  static final _finalizer = NativeFinalizer(_library.lookup('slideout_game_free'));
  late final Pointer<Void> _handle;

  /// Counts the requests that change the position, so that a search can tell that it is out of date.
  var _changes = 0;

  /// What in the level's text is likely a mistake.
  late final List<String> warnings;

  /// [level] is a map in the JSON format, or a text in any format. [options] are keys like `rule`.
  Game(Object level, [Json options = const {}]) {
    final started = _ask({...options, 'level': level}, (text) {
      final place = _malloc(sizeOf<Pointer>()).cast<_Text>();
      _handle = _gameNew(text, place);
      final answer = place.value;
      _free(place.cast());
      return answer;
    });
    _finalizer.attach(this, _handle);
    warnings = [for (final warning in started['warnings'] ?? []) warning['message'] as String];
  }

  /// Answers any request about the game. A bad request throws.
  Json call(Json request, {Cancel? cancel}) =>
      _ask(_counted(request), (text) => _gameCall(_handle, text, cancel?._handle ?? nullptr));

  /// As [call], in another isolate. Once it has begun, other calls on this game wait for it.
  Future<Json> callInBackground(Json request, {Cancel? cancel}) async =>
      await _inBackground(_handle.address, _counted(request), cancel?._handle.address ?? 0);

  /// Plays a move, or lets the piece with an id leave. Returns null, or why that is not allowed.
  String? play(Object move) => call({'command': 'play', 'move': move})['message'] as String?;

  /// Every move that is legal now.
  List<Json> get legalMoves => (call({'command': 'legal_moves'})['moves'] as List).cast();

  /// Takes the last move back and returns it.
  Json? undo() => call({'command': 'undo'})['move'] as Json?;

  bool get isWon => call({'command': 'is_won'})['is_won'] as bool;

  /// A move after which the game can still be won. Null if it is won or lost, if no win was found in
  /// time, or if a move was played or taken back meanwhile.
  Future<Json?> hint({Duration? timeout, Cancel? cancel, bool shortest = false}) async {
    final answer = await _search({'command': 'hint', 'shortest': shortest}, timeout, cancel);
    return answer['verdict'] == 'solved' ? answer['move'] as Json? : null;
  }

  /// Whether the game can still be won. Null if time ran out, if the search was cancelled, or if a
  /// move was played or taken back meanwhile.
  Future<bool?> canWin({Duration? timeout, Cancel? cancel}) async =>
      (await _search({'command': 'can_win'}, timeout, cancel))['can_win'] as bool?;

  Future<Json> _search(Json keys, Duration? timeout, Cancel? cancel) async {
    final before = _changes;
    final request = {...keys, 'timeout_ms': timeout?.inMilliseconds};
    final answer = await callInBackground(request, cancel: cancel);
    return _changes == before ? answer : {};
  }

  Json _counted(Json request) {
    if (const ['play', 'undo'].contains(request['command'])) _changes++;
    return request;
  }
}

/// A switch that stops the searches that it is given to.
final class Cancel implements Finalizable {
  static final _finalizer = NativeFinalizer(_library.lookup('slideout_cancel_free'));
  final Pointer<Void> _handle = _cancelNew();

  Cancel() {
    _finalizer.attach(this, _handle);
  }

  void cancel() => _cancel(_handle);
}

/// A bad request or level: why it is bad and, for a text, where.
final class SlideoutException implements Exception {
  final String message;

  /// syntax, invalid, limit, unmet or internal.
  final String kind;
  final int? line, column;

  /// If the text can be read in several ways, the options that give each.
  final List<Json> readings;

  SlideoutException._(Json answer)
    : message = answer['error'] as String,
      kind = answer['kind'] as String,
      line = answer['line'] as int?,
      column = answer['column'] as int?,
      readings = [...?(answer['readings'] as List?)?.cast<Json>()];

  @override
  String toString() => 'SlideoutException: $message';
}

// Only addresses can be sent to an isolate. Callers await this, which keeps the handles' owners
// from being collected meanwhile.
Future<Json> _inBackground(int? game, Json request, int cancel) => Isolate.run(
  () => _ask(request, (text) {
    final stop = Pointer<Void>.fromAddress(cancel);
    return game == null ? _call(text, stop) : _gameCall(Pointer.fromAddress(game), text, stop);
  }),
);

Json _ask(Json request, _Text Function(_Text) send) {
  final bytes = [...utf8.encode(jsonEncode(request)), 0];
  final text = _malloc(bytes.length)..asTypedList(bytes.length).setAll(0, bytes);
  final reply = send(text);
  _free(text);
  var length = 0;
  while (reply[length] != 0) {
    length++;
  }
  final json = utf8.decode(reply.asTypedList(length));
  _freeAnswer(reply);
  final answer = jsonDecode(json) as Json;
  return answer.containsKey('error') ? throw SlideoutException._(answer) : answer;
}

// On iOS the library is linked into the app.
final _library = Platform.isIOS
    ? DynamicLibrary.process()
    : DynamicLibrary.open(
        Platform.isWindows ? 'slideout.dll' : 'libslideout.${Platform.isMacOS ? 'dylib' : 'so'}',
      );
final _system = Platform.isWindows ? DynamicLibrary.open('ucrtbase.dll') : DynamicLibrary.process();

typedef _Text = Pointer<Uint8>;
typedef _Handle = Pointer<Void>;
typedef _Call = _Text Function(_Text, _Handle);
typedef _GameNew = _Handle Function(_Text, Pointer<_Text>);
typedef _GameCall = _Text Function(_Handle, _Text, _Handle);

final _malloc = _system.lookupFunction<_Text Function(Size), _Text Function(int)>('malloc');
final _free = _system.lookupFunction<Void Function(_Text), void Function(_Text)>('free');
final _call = _library.lookupFunction<_Call, _Call>('slideout_call_cancellable');
final _freeAnswer = _library.lookupFunction<Void Function(_Text), void Function(_Text)>(
  'slideout_free',
);
final _gameNew = _library.lookupFunction<_GameNew, _GameNew>('slideout_game_new');
final _gameCall = _library.lookupFunction<_GameCall, _GameCall>('slideout_game_call');
final _cancelNew = _library.lookupFunction<_Handle Function(), _Handle Function()>(
  'slideout_cancel_new',
);
final _cancel = _library.lookupFunction<Void Function(_Handle), void Function(_Handle)>(
  'slideout_cancel',
);
