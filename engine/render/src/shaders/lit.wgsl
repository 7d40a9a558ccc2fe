fn paint(spot: Spot, is_front: bool) -> Painted {
    let point = steadied(point_of(spot, is_front));
    return Painted(vec4f(lit(point, spot.at), point.color.a), spot.at);
}
