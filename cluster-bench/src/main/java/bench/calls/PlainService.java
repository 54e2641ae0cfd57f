package bench.calls;

/** The object that is called, directly or through a stub. */
public final class PlainService implements Service {
    @Override
    public void nothing() {
        Work.on(0);
    }

    @Override
    public int result() {
        return Work.on(1);
    }

    @Override
    public void oneInt(int a) {
        Work.on(a);
    }

    @Override
    public void twoInts(int a, int b) {
        Work.on(a + b);
    }

    @Override
    public void immutable(Token token) {
        Work.on(token);
    }

    @Override
    public void mutable(Ints32 ints) {
        Work.on(ints);
    }
}
