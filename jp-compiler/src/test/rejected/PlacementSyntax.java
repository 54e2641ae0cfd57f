remote class PlacementSyntax {
    Object other = /** @at 1 + */ new PlacementSyntax(); // error: @at
}
