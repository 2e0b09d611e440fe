// Night: moonlight, the robot's lamp, and stars and goop that glow.

const MOONLIGHT = vec3f(0.44, 0.46, 0.72);
const LAMPLIGHT = vec3f(1.0, 0.86, 0.62);

fn light(surface: Surface) -> vec3f {
    let day = pastel(surface);
    switch surface.kind {
        case STAR, GOAL, MARK, ROBOT: {
            return mix(day, surface.color, 0.35);
        }
        case GOOP: {
            return day * vec3f(0.7, 1.0, 0.95);
        }
        default: {
            let tiles_away = distance(surface.pixel, globals.robot) / globals.tile;
            let lamp = 1.0 - smoothstep(0.3, 2.1, tiles_away);
            return day * mix(MOONLIGHT * select(1.0, 1.35, surface.kind == PATH), LAMPLIGHT, lamp * lamp);
        }
    }
}
