package jp.internal.defaults;

import java.io.InputStream;
import java.io.PrintStream;
import jp.internal.job.Job;
import jp.internal.objects.Builtin;
import org.jspecify.annotations.Nullable;

/**
 * Redirects a standard stream on all nodes. The stream stays on its node, and the others get one that forwards to it. The
 * agent puts each setter in place of {@link System}'s.
 */
public final class StandardStreams {
    /** Names a standard stream. In place of a stream, it means the one that the receiving node started with. */
    private enum Name {
        IN,
        OUT,
        ERR
    }

    private static final class Remote {
        static final Builtin SET = Builtin.ofStatic(Remote.class, "set", args -> {
            Name name = (Name) args.get(0);
            setHere(name, resolve(name, args.orNull(1)));
            return null;
        });

        static final Builtin INPUT = Builtin.ofStatic(Remote.class, "input", args -> new SharedStream(first[0]));
    }

    /** By the ordinal of the name. Set before any code of the program runs. */
    private static volatile Object[] first = {System.in, System.out, System.err};

    private StandardStreams() {}

    /** Takes the streams that this node has now for its first ones, and gives it the standard input of node 0. */
    static void install() {
        if (Job.current().node() != 0) {
            System.setIn(new ForwardingInputStream(null));
        }
        first = new Object[] {System.in, System.out, System.err};
    }

    static SharedStream inputOfJob() {
        return Remote.INPUT.askNode(0, SharedStream.class);
    }

    public static void setIn(@Nullable InputStream stream) {
        set(Name.IN, stream);
    }

    public static void setOut(@Nullable PrintStream stream) {
        set(Name.OUT, stream);
    }

    public static void setErr(@Nullable PrintStream stream) {
        set(Name.ERR, stream);
    }

    private static void set(Name name, @Nullable Object stream) {
        Object shared = stream == null || !JobDefaults.hasOtherNodes() ? null : share(stream);
        JobDefaults.change(() -> setHere(name, stream), Remote.SET, name, shared);
    }

    private static void setHere(Name name, @Nullable Object stream) {
        switch (name) {
            case IN -> System.setIn((InputStream) stream);
            case OUT -> System.setOut((PrintStream) stream);
            case ERR -> System.setErr((PrintStream) stream);
        }
    }

    @SuppressWarnings({"ReferenceEquality", "EnumOrdinal"}) // Only the very stream is a first one.
    private static Object share(Object stream) {
        for (Name name : Name.values()) {
            if (first[name.ordinal()] == stream) {
                return name;
            }
        }
        if (stream instanceof ForwardingPrintStream forwarding) {
            return forwarding.target;
        }
        return stream instanceof ForwardingInputStream forwarding ? forwarding.source() : new SharedStream(stream);
    }

    /** Undoes {@link #share}. */
    @SuppressWarnings("EnumOrdinal") // As there.
    private static @Nullable Object resolve(Name name, @Nullable Object shared) {
        if (!(shared instanceof SharedStream stream)) {
            return shared instanceof Name original ? first[original.ordinal()] : null;
        }
        if (stream.local == null) {
            stream.local = name == Name.IN ? new ForwardingInputStream(stream) : new ForwardingPrintStream(stream);
        }
        return stream.local;
    }
}
