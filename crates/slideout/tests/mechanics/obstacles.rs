//! An illegal move names the obstacle that a player would have to do something about.

use serde_json::{Value, json};
use slideout::Direction::{Down, Right};
use slideout::{Direction, Illegal, Level, Move, Obstacle, Replay, verify};

/// What stops a tap on the first piece.
fn obstacle(level: Value) -> (Direction, Obstacle) {
    let level: Level = level.to_string().parse().unwrap();
    match verify(&level, &[Move::tap(0)]) {
        Replay::Illegal { reason: Illegal::Blocked(hit), .. } => (hit.direction, hit.by),
        other => panic!("{other:?}"),
    }
}

fn room(rule: &str, doors: Value, pieces: Value) -> Value {
    json!({"rule": rule, "width": 3, "height": 2, "doors": doors, "pieces": pieces})
}

#[test]
fn a_tap_names_the_shut_door_and_not_the_edge() {
    let doors = json!([
        {"cells": [[2, 0]], "side": "U", "colors": "blue"},
        {"cells": [[2, 0], [2, 1]], "side": "R", "colors": "red", "needs": {"exits": 1}},
    ]);
    let pieces = json!([
        {"id": "r", "color": "red", "cells": [[2, 0], [2, 1]]},
        {"id": "b", "color": "blue", "cells": [[1, 0]]},
    ]);
    for rule in ["slide", "glide"] {
        let found = obstacle(room(rule, doors.clone(), pieces.clone()));
        assert!(matches!(found, (Right, Obstacle::ShutDoor(1, _))), "{rule}: {found:?}");
    }
}

#[test]
fn a_tap_names_the_piece_before_its_door_and_not_one_on_another_side() {
    let doors = json!([{"cells": [[2, 0]], "side": "R"}]);
    let pieces = json!([
        {"id": "a", "cells": [[0, 0]]},
        {"id": "below", "cells": [[0, 1]]},
        {"id": "ahead", "cells": [[1, 0]]},
    ]);
    for rule in ["slide", "glide"] {
        assert_eq!(
            obstacle(room(rule, doors.clone(), pieces.clone())),
            (Right, Obstacle::Piece(2))
        );
    }
}

#[test]
fn a_tap_names_a_door_of_another_color() {
    let doors = json!([{"cells": [[0, 1]], "side": "D", "colors": "blue"}]);
    let pieces = json!([{"id": "a", "color": "red", "cells": [[0, 1]]}]);
    assert_eq!(obstacle(room("slide", doors, pieces)), (Down, Obstacle::Door(0)));
}

#[test]
fn a_shut_door_that_is_too_narrow_is_not_the_cause() {
    let doors = json!([{"cells": [[2, 0]], "side": "R", "needs": {"exits": 1}}]);
    let pieces = json!([{"id": "a", "cells": [[2, 0], [2, 1]], "directions": "R"}]);
    assert_eq!(obstacle(room("slide", doors, pieces)), (Right, Obstacle::Edge));
}

#[test]
fn under_exit_a_tap_names_a_piece_rather_than_a_wall() {
    let level = json!({"width": 2, "height": 2, "walls": [[0, 0]], "pieces": [
        {"id": "a", "cells": [[0, 1]], "directions": "UR"}, {"id": "b", "cells": [[1, 1]]}]});
    assert_eq!(obstacle(level), (Right, Obstacle::Piece(1)));
}
