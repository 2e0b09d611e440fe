// Tipsy: the room sways and you see double, more with every star of Drunk Sim's streak.

fn post(uv: vec2f) -> vec3f {
    let drinks = select(0.0, globals.streak, globals.game == DRUNK_SIM);
    let tipsy = 0.25 + 0.75 * drinks / (drinks + 5.0);
    let time = globals.time;

    // In tiles from the middle of the window, so that it is the same at any size.
    let tile = globals.tile / globals.size;
    let at = (uv - 0.5) / tile;
    let tilt = 0.05 * sin(time * 0.9 + 1.0) * vec2f(-at.y, at.x);
    let wave = 0.07 * sin(at.yx * 1.3 + time * vec2f(1.7, 1.1));
    let swayed = uv + (tilt + wave) * tipsy * tile;

    // One eye is warm and one is cool.
    let apart = vec2f(0.2 + 0.07 * sin(time * 1.3), 0.06 * cos(time * 0.7)) * tipsy * tipsy * tile;
    let seen = mix(picture(swayed + apart), picture(swayed - apart), vec3f(0.3, 0.45, 0.6));

    let blush = smoothstep(0.35, 0.9, distance(uv, vec2f(0.5))) * tipsy;
    return mix(seen, vec3f(0.85, 0.3, 0.55), blush * 0.3);
}
