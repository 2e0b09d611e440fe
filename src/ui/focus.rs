//! Which widget has the focus, and where it goes next.

use glam::Vec2;

use super::{Role, Widget};

/// Where the focus can be, in order.
pub fn stops<A>(tree: &Widget<A>) -> impl Iterator<Item = &Widget<A>> {
    tree.all().filter(|widget| {
        widget.action.is_some() && !matches!(widget.role, Role::Board | Role::Arrow)
    })
}

/// The stop with the id that is `wanted`, or else the first that is not in a table.
pub fn current<'a, A>(tree: &'a Widget<A>, wanted: Option<&str>) -> Option<&'a Widget<A>> {
    stops(tree)
        .find(|stop| Some(&*stop.id) == wanted)
        .or_else(|| stops(tree).find(|stop| stop.role != Role::Row))
}

pub fn at<A>(tree: &Widget<A>, pixel: Vec2) -> Option<&Widget<A>> {
    stops(tree).filter(|stop| stop.rect.contains(pixel)).last()
}

/// The stop that is `steps` after `from` in order, going round at the ends if `wraps`.
pub fn after<'a, A>(
    tree: &'a Widget<A>,
    from: &Widget<A>,
    steps: i32,
    wraps: bool,
) -> Option<&'a Widget<A>> {
    let count = stops(tree).count() as i32;
    let index = (stops(tree).position(|stop| stop.id == from.id)? as i32).saturating_add(steps);
    let index = if wraps { index.rem_euclid(count) } else { index.clamp(0, count - 1) };
    stops(tree).nth(index as usize)
}

/// The nearest stop along `way` on the screen, or round to the farthest on the other side.
pub fn towards<'a, A>(tree: &'a Widget<A>, from: &Widget<A>, way: Vec2) -> Option<&'a Widget<A>> {
    let from = from.rect;
    let cost = |stop: &Widget<A>| {
        let ahead = (stop.rect.center() - from.center()).dot(way);
        let gap = (stop.rect.min - from.max).max(from.min - stop.rect.max).max(Vec2::ZERO);
        let aside = gap.dot(way.perp().abs());
        // Sideways moves keep to their row.
        let is_on_way = ahead.abs() > 1.0 && (way.x == 0.0 || aside == 0.0);
        is_on_way.then_some((ahead < 0.0, (ahead + aside * 0.3) as i32))
    };
    let (_, best) =
        stops(tree).filter_map(|stop| Some((cost(stop)?, stop))).min_by_key(|&(cost, _)| cost)?;
    Some(best)
}
