// slideout for C#, Unity and Godot. Add this file and the native library to your project.
// docs/engines.md says how, and lists the keys of requests and answers.

using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Threading;
using System.Xml;
using System.Xml.Linq;

namespace Slideout
{
    /// <summary>Requests that need no game, such as solve, check and generate.</summary>
    public static class Engine
    {
        /// <summary>Answers a JSON request with JSON. A bad request throws.</summary>
        public static string Call(string request, CancellationToken token = default(CancellationToken))
        {
            return Native.Cancellable(token, cancel => Native.slideout_call_cancellable(Native.Utf8(request), cancel));
        }

        /// <summary>Writes a text as a JSON string, to be part of a request.</summary>
        public static string Quote(string text)
        {
            var escaped = text.Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString());
            return "\"" + string.Concat(escaped) + "\"";
        }
    }

    /// <summary>A level being played. Any thread may use it; calls take turns.</summary>
    public sealed class Game : IDisposable
    {
        readonly Native.GameHandle handle;

        /// <summary>What in the level's text is likely a mistake.</summary>
        public string[] Warnings { get; }

        /// <param name="level">The text of a level, in any of slideout's formats.</param>
        /// <param name="options">More keys for the request, such as <c>"rule": "slide"</c>.</param>
        public Game(string level, string options = "")
        {
            IntPtr answer;
            var request = $"{{\"level\": {Engine.Quote(level)}{(string.IsNullOrEmpty(options) ? "" : ", ")}{options}}}";
            handle = Native.slideout_game_new(Native.Utf8(request), out answer);
            var warnings = Json.Parse(Native.Take(answer)).Elements("warnings").Elements();
            Warnings = warnings.Select(warning => Json.Text(warning, "message")).ToArray();
        }

        /// <summary>Answers any JSON request about the game with JSON. A bad request throws.</summary>
        public string Call(string request, CancellationToken token = default(CancellationToken))
        {
            return Native.Cancellable(token, cancel => Native.slideout_game_call(handle, Native.Utf8(request), cancel));
        }

        /// <summary>Plays a move. Returns null if it was played, and otherwise why not.</summary>
        public string Play(Move move) => Json.Text(Ask("play", $", \"move\": {move?.ToString() ?? "null"}"), "message");

        /// <summary>Every move that is legal now.</summary>
        public Move[] LegalMoves() => Ask("legal_moves").Element("moves").Elements().Select(Move.From).ToArray();

        /// <summary>Takes the last move back and returns it, or null if there is none.</summary>
        public Move Undo() => Move.From(Ask("undo").Element("move"));

        /// <summary>Whether the goal is reached.</summary>
        public bool IsWon => Json.Text(Ask("is_won"), "is_won") == "true";

        /// <summary>A move after which the game can still be won. Null if the game is won or lost, or no win was found in time.</summary>
        public Move Hint(int timeoutMs = 60000, CancellationToken token = default(CancellationToken), bool shortest = false)
        {
            var answer = Search("hint", timeoutMs, token, shortest ? ", \"shortest\": true" : "");
            return Json.Text(answer, "verdict") == "solved" ? Move.From(answer.Element("move")) : null;
        }

        /// <summary>Whether the game can still be won. Null if time ran out, or the search was cancelled.</summary>
        public bool? CanWin(int timeoutMs = 60000, CancellationToken token = default(CancellationToken))
        {
            var canWin = Json.Text(Search("can_win", timeoutMs, token), "can_win");
            return canWin == null ? (bool?)null : canWin == "true";
        }

        /// <summary>Frees the game now, rather than when it is collected.</summary>
        public void Dispose() => handle.Dispose();

        XElement Search(string command, int timeoutMs, CancellationToken token, string keys = "")
        {
            return Ask(command, $", \"timeout_ms\": {(timeoutMs == Timeout.Infinite ? long.MaxValue : timeoutMs)}{keys}", token);
        }

        XElement Ask(string command, string keys = "", CancellationToken token = default(CancellationToken))
        {
            return Json.Parse(Call($"{{\"command\": \"{command}\"{keys}}}", token));
        }
    }

    /// <summary>A piece's steps on the board, such as "RRD", and then perhaps the direction in which it leaves.</summary>
    public sealed class Move
    {
        public string Piece { get; }
        public string Path { get; }
        public string Out { get; }

        /// <summary>With only a piece, that piece leaves by its first free direction.</summary>
        public Move(string piece, string path = null, string @out = null)
        {
            Piece = piece;
            Path = path;
            Out = @out;
        }

        /// <summary>The move as JSON.</summary>
        public override string ToString()
        {
            var path = Path == null ? "" : $", \"path\": {Engine.Quote(Path)}";
            var leaves = Out == null ? "" : $", \"out\": {Engine.Quote(Out)}";
            return $"{{\"piece\": {Engine.Quote(Piece)}{path}{leaves}}}";
        }

        public override bool Equals(object other) => other is Move && other.ToString() == ToString();

        public override int GetHashCode() => ToString().GetHashCode();

        internal static Move From(XElement json)
        {
            return json.HasElements ? new Move(Json.Text(json, "piece"), Json.Text(json, "path"), Json.Text(json, "out")) : null;
        }
    }

    /// <summary>A bad request or level: why it is bad and, for a text, where.</summary>
    public sealed class SlideoutException : Exception
    {
        /// <summary>syntax, invalid, limit, unmet or internal.</summary>
        public string Kind { get; }
        public long? Line { get; }
        public long? Column { get; }
        /// <summary>If the text can be read in several ways, the options of a Game that give each.</summary>
        public string[] Readings { get; }

        internal SlideoutException(XElement answer) : base(Json.Text(answer, "error"))
        {
            Kind = Json.Text(answer, "kind");
            Line = (long?)answer.Element("line");
            Column = (long?)answer.Element("column");
            var options = answer.Elements("readings").Elements().Elements();
            Readings = options.Select(option => $"\"{option.Name}\": {Engine.Quote(option.Value)}").ToArray();
        }
    }

    // This is the one JSON reader that .NET, Mono and Unity all have.
    static class Json
    {
        public static XElement Parse(string json)
        {
            var bytes = Encoding.UTF8.GetBytes(json);
            using (var reader = JsonReaderWriterFactory.CreateJsonReader(bytes, XmlDictionaryReaderQuotas.Max))
                return XElement.Load(reader);
        }

        public static string Text(XElement json, string key)
        {
            var value = json.Element(key);
            return value == null || (string)value.Attribute("type") == "null" ? null : value.Value;
        }
    }

    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "slideout";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public sealed class GameHandle : SafeHandle
        {
            public GameHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                slideout_game_free(handle);
                return true;
            }
        }

        [DllImport(Library, CallingConvention = C)] public static extern IntPtr slideout_call_cancellable(byte[] request, IntPtr cancel);
        [DllImport(Library, CallingConvention = C)] public static extern GameHandle slideout_game_new(byte[] request, out IntPtr answer);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr slideout_game_call(GameHandle game, byte[] request, IntPtr cancel);
        [DllImport(Library, CallingConvention = C)] static extern void slideout_game_free(IntPtr game);
        [DllImport(Library, CallingConvention = C)] static extern void slideout_free(IntPtr answer);
        [DllImport(Library, CallingConvention = C)] static extern IntPtr slideout_cancel_new();
        [DllImport(Library, CallingConvention = C)] static extern void slideout_cancel(IntPtr cancel);
        [DllImport(Library, CallingConvention = C)] static extern void slideout_cancel_free(IntPtr cancel);

        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static string Cancellable(CancellationToken token, Func<IntPtr, IntPtr> call)
        {
            var cancel = slideout_cancel_new();
            try
            {
                // Disposing of the registration waits for its callback, so the switch outlives that.
                using (token.Register(() => slideout_cancel(cancel))) return Take(call(cancel));
            }
            finally
            {
                slideout_cancel_free(cancel);
            }
        }

        // Frees an answer, and throws if it is an error.
        public static string Take(IntPtr answer)
        {
            var json = Marshal.PtrToStringUTF8(answer);
            slideout_free(answer);
            if (json.StartsWith("{\"verdict\":\"invalid\"", StringComparison.Ordinal)) throw new SlideoutException(Json.Parse(json));
            return json;
        }
    }
}
