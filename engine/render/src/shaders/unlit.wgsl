fn paint(spot: Spot, is_front: bool) -> Painted {
    let point = point_of(spot, is_front);
    return Painted(point.color + vec4f(point.emission, 0.0), spot.at);
}
