fn paint(spot: Spot, is_front: bool) -> Painted {
    given_begin(view.size);
    return Painted(given_shaded(point_of(spot, is_front), spot), spot.at);
}
