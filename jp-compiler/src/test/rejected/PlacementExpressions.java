remote class PlacementExpressions {
    void make(long wide) {
        /** @at wide */ // error: long to int
        Object first =
                new PlacementExpressions();
        Object second = /** @at missing */ new PlacementExpressions(); // error: cannot find symbol
    }
}
