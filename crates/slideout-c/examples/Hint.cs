// Asks for a hint, plays another move, and notices that the game is lost.

using System;
using Slideout;

static class Example
{
    // Snake a needs the one-use deflector at [2, 1], which snake b would spend.
    const string Level = @"{""width"": 4, ""height"": 3, ""walls"": [[3, 1]],
        ""pieces"": [{""id"": ""a"", ""path"": [[1, 1], [0, 1]]},
                     {""id"": ""b"", ""path"": [[2, 2]], ""directions"": ""U""}],
        ""deflectors"": [{""cell"": [2, 1], ""direction"": ""U"", ""once"": true}]}";

    static void Main()
    {
        using (var game = new Game(Level))
        {
            Console.WriteLine($"hint: {game.Hint().Piece}");

            game.Play(new Move("b"));
            if (game.CanWin() == false) Console.WriteLine("after b the game is lost");

            game.Undo();
            for (var move = game.Hint(); move != null; move = game.Hint()) game.Play(move);
            if (game.IsWon) Console.WriteLine("the hints win it");
        }
    }
}
