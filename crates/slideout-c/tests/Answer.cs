// Answers lines as answer.c does. First it tests what the wrapper adds; its argument is a request for an endless search.

using System;
using System.IO;
using System.Linq;
using System.Threading;
using Slideout;

static class Answer
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("expected " + what);
    }

    static void TestWrapper(string endless)
    {
        Expect(Engine.Call(endless, new CancellationTokenSource(50).Token).Contains("\"cancelled\""), "a cancelled search");

        var id = " é\"\\\n😀";
        var game = new Game($"{{\"width\": 2, \"height\": 1, \"pieces\": [{{\"id\": {Engine.Quote(id)}, \"cells\": [[0, 0]]}}]}}");
        Expect(game.Hint().Piece == id && game.Undo() == null, "an odd id to survive");
        Expect(game.Play(new Move(id, @out: "L")).Contains("may not go left"), "a refusal");
        game.Dispose();
        try
        {
            game.Undo();
            Expect(false, "a freed game to refuse");
        }
        catch (ObjectDisposedException) { }

        var klotski = new Game("targets: A 1,3\nHAAI\nHAAI\nJBBK\nJNOK\nP..Q");
        Expect(klotski.CanWin(token: new CancellationToken(true)) == null, "an undecided game");
        Expect(klotski.Play(klotski.Hint()) == null && klotski.Undo().Path != null, "a move with a path");
        Expect(klotski.LegalMoves().Length == 8, "Klotski's eight first moves");
        Expect(klotski.LegalMoves().Contains(klotski.Hint(Timeout.Infinite, shortest: true)), "the hint among the legal moves");
        Expect(new Game("0X\n1.", null).Hint() == null, "no hint in a lost game");
    }

    static string Start(string request, out Game game)
    {
        var keys = Json.Parse(request).Elements().Where(key => key.Name != "level");
        var options = keys.Select(key => $"\"{key.Name}\": {Engine.Quote(key.Value)}");
        game = new Game(Json.Text(Json.Parse(request), "level"), string.Join(", ", options));
        var warnings = game.Warnings.Select(text => $"{{\"kind\": \"text\", \"message\": {Engine.Quote(text)}}}");
        return $"{{\"warnings\": [{string.Join(", ", warnings)}]}}";
    }

    static void Main(string[] arguments)
    {
        TestWrapper(arguments[0]);
        var input = new StreamReader(Console.OpenStandardInput());
        var output = new StreamWriter(Console.OpenStandardOutput());
        Game game = null;
        for (var line = input.ReadLine(); line != null; line = input.ReadLine())
        {
            var request = line.Substring(line.IndexOf(' ') + 1);
            try
            {
                output.WriteLine(line[0] == 's' ? Start(request, out game) : line[0] == 'g' ? game.Call(request) : Engine.Call(request));
            }
            catch (SlideoutException error)
            {
                var place = error.Line == null ? "" : $", \"line\": {error.Line}, \"column\": {error.Column}";
                var readings = string.Join(", ", error.Readings.Select(option => "{" + option + "}"));
                output.WriteLine($"{{\"readings\": [{readings}], \"error\": {Engine.Quote(error.Message)}, \"kind\": \"{error.Kind}\"{place}}}");
            }
        }
        output.Flush();
    }
}
