remote class Placements {
    /** @at 1 */ // error: @at
    Placements make() {
        /** @at 1 */ // error: same statement
        int unrelated = 0;
        Placements later = new Placements();
        Object before = new Placements() /** @at 1 */; // error: @at
        /** @at 0 */ Object twice = /** @at 1 */ new Placements(); // error: already
        java.util.function.Supplier<Placements> reference = /** @at 1 */ Placements::new; // error: @at
        return later;
    }
}
/** @at 2 */ // error: @at
