import jp.lang.ReadOnly;

remote class ReadOnlyUses {
    @ReadOnly static final int[] FINE = {1};
    @ReadOnly static int[] changing; // error: static final
    @ReadOnly final int[] ofObject = {}; // error: static final

    static class Plain {
        @ReadOnly static final int[] LOCAL = {}; // error: remote class
    }
}
