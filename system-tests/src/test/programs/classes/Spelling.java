// oracle: java
import java.lang.annotation.*;
import jp.lang.RemoteClass;

/** The word stays a name, and odd but legal source text survives. */
public class Spelling {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD, ElementType.FIELD, ElementType.PARAMETER})
    @interface Note { String remote() default "}"; Class<?>[] of() default {}; }

    @Target(ElementType.TYPE_USE)
    @interface Use {}

    static class remote { remote remote; remote remote(remote remote) { return remote; } }

    @Note(of = {int.class, remote.class}) remote static final class Odd<@Use T> { ; ;
        @Note int a = 1, b[] = {a, '}'}, c = b.length;
        final int größe = 2, $x = größe + 1;
        char quote = '"'; String tricky = "/* \" */ // \\"; int \u0061b = 4;
        enum Mode { ON { int n() { return 1; } }; int n() { return 0; } }
        record Pair(int left, Mode mode) {}
        interface Inner { int K = 6; }

        @Note(remote = "m") public @Use String/**/label(@Note int n)/* { */{return"n"+n;}int
        next
        (
        ) // }
        { return ++ab; }
        Pair pair() { remote: for (;;) { break remote; } return new Pair(Inner.K, Mode.ON); }
        int never() { throw new UnsupportedOperationException(); }
        strictfp double half(double d) { return d / 2; }
        native void unlinked();
        @Deprecated void empty() {}};

    @RemoteClass static class Marked { int n; }
    @jp.lang.RemoteClass static class Qualified extends Marked {}

    public static void main(String[] args) throws Exception {
        remote remote = new remote();
        remote.remote = remote.remote(remote);
        Odd<String> odd = /** @at 1 */ new /* here */ Odd
                <String>
                ();
        odd /* . */ . // a
                a /* = */ += odd
                .b[1];
        System.out.println(odd.a + " " + odd.c + odd.größe + odd.$x + odd.quote + odd.tricky + odd.\u0061b + odd.label(1) + odd.next());
        System.out.println(odd.pair() + " " + odd.pair().mode().n() + " " + odd.half(3));
        System.out.println(Odd.class.getMethod("label", int.class).getAnnotation(Note.class).remote()
                + Odd.class.getMethod("label", int.class).invoke(odd, 5) + Odd.class.getAnnotation(Note.class).of().length);
        Marked marked = /** @at 1 */ new Qualified();
        System.out.println(++marked.n + marked.getClass().getName());
        try {
            odd.unlinked();
        } catch (UnsatisfiedLinkError e) {
            System.out.println("unlinked");
        }
    }
}
