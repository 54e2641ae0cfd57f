remote class Nesting {
    remote class Inner {} // error: inner
    class Heir extends Nesting {} // error: inner
    static remote class Fine {}
    interface Holder { remote class ImplicitlyStatic {} }

    Object make() {
        remote class Local {} // error: local
        return new Fine() {}; // error: anonymous
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {} // error: finalize

    void finalize(int overload) {}
}
