// Jelly: goop ripples, stars pulse, the heart beats and walls quiver.

// No vertex is moved further than this many tiles. Delete it to move them freely.
const SHAPE_REACH = 0.2;

fn shape(piece: Piece, point: vec3f) -> vec3f {
    // Each piece keeps its own time.
    let time = globals.time + dot(piece.position.xy, vec2f(0.37, 0.61));
    switch piece.kind {
        case GOOP: {
            let ripple = sin(length(point.xy) * 17.0 - time * 4.0);
            let lobes = sin(atan2(point.y, point.x + 1e-4) * 3.0 + time * 2.0);
            return point * vec3f(vec2f(1.0 + 0.05 * lobes), 1.25 + 0.25 * ripple);
        }
        case STAR: {
            return point * (1.0 + 0.09 * sin(time * 3.5));
        }
        case GOAL: {
            return point * (1.0 + 0.14 * pow(0.5 + 0.49 * sin(time * 5.0), 6.0));
        }
        case WALL: {
            return point + vec3f(sin(time * 2.6), cos(time * 2.1), 0.0) * 0.07 * point.z;
        }
        default: {
            return point;
        }
    }
}
