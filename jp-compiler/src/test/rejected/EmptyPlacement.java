remote class EmptyPlacement {
    Object other = /** @at */ new EmptyPlacement(); // error: int expression
}
