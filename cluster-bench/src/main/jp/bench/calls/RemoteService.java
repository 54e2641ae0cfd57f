package bench.calls;

/** The six signatures of the paper, in a remote class. */
public remote class RemoteService {
    public void nothing() {
        Work.on(0);
    }

    public int result() {
        return Work.on(1);
    }

    public void oneInt(int a) {
        Work.on(a);
    }

    public void twoInts(int a, int b) {
        Work.on(a + b);
    }

    public void immutable(Token token) {
        Work.on(token);
    }

    public void mutable(Ints32 ints) {
        Work.on(ints);
    }
}
