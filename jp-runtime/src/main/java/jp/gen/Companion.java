package jp.gen;

import java.util.List;
import jp.internal.caching.CachedReads;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobFailure;
import jp.internal.objects.Handle;
import jp.internal.objects.ObjectGuard;
import jp.internal.statics.ClassInitialization;
import jp.lang.RemoteError;
import karmi.reference.Skeleton;
import karmi.reference.spi.ReadOnlySkeleton;
import karmi.transport.ServerContext;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of the class that {@code jpc} writes beside a class of the program, its host. The companion holds the
 * stubs and skeletons of the host's methods, paths and {@code new} expressions. Using it does not initialize the host.
 */
public abstract class Companion {
    /** The format of the class files that this release writes, and the only one that it runs. */
    public static final int FORMAT = 2;

    /** What a companion's name adds to its host's. */
    public static final String SUFFIX = "$$Jp";

    /** The static field that holds a companion's only instance. */
    public static final String INSTANCE = "INSTANCE";

    /** Starts the name of each generated member of a host, other than a body. */
    public static final String MEMBER_PREFIX = "$jp$";

    /** The method that holds a remote class's static initializer. */
    public static final String INITIALIZER = "$clinit";

    // What an operation does to its target.
    public static final char WRITES = 'w';
    public static final char READS = 'r';
    public static final char READS_WITH_CLOSURES = 'c';

    private final Class<?> host;
    private final String effects;
    private final List<String> operations;
    private final ClassInitialization initialization;

    /** Takes the names of the operations that {@link #serve} runs, in its order, and a character for the effect of each. */
    @SuppressWarnings("this-escape") // The initialization only keeps the reference.
    protected Companion(int format, Class<?> host, boolean hasInitializer, String[] operations, String effects) {
        if (format != FORMAT) {
            JobFailure.endJob("The class " + host.getName() + " is from another release of jpc, with class-file format "
                    + format + " in place of " + FORMAT + ". Compile it again with jpc.");
        }
        this.host = host;
        this.effects = effects;
        this.operations = List.of(operations);
        this.initialization = new ClassInitialization(this, host, hasInitializer);
    }

    public final Skeleton skeleton(String operation) {
        int index = operations.indexOf(operation);
        if (index < 0) {
            throw new RemoteError("The class " + host.getName() + " on node "
                    + Job.current().node() + " has no " + operation + ". All nodes must run the same class files.");
        }
        char effect = effects.charAt(index);
        return new ReadOnlySkeleton() {
            @Override
            public boolean onlyReads() {
                return effect != WRITES;
            }

            @Override
            public void dispatch(@Nullable Object target, ServerContext call) throws Throwable {
                if (ObjectGuard.CACHING && effect == READS_WITH_CLOSURES && target instanceof Handle object) {
                    CachedReads.beginClosures(object);
                    try {
                        serve(index, target, call);
                    } finally {
                        CachedReads.endClosures();
                    }
                } else {
                    serve(index, target, call);
                }
            }
        };
    }

    public final ClassInitialization initialization() {
        return initialization;
    }

    /** Initializes a remote host, once in the job. */
    public final void initialize() {
        initialization.ensure(Job.current());
    }

    /** Reads a call's arguments, runs the operation and writes its result. */
    protected abstract void serve(int operation, @Nullable Object target, ServerContext call) throws Throwable;

    /** Makes a copy of the host's lambda with this number. */
    public Object recreate(int site, @Nullable Object[] captured) {
        throw new RemoteError("The class " + host.getName() + " has no lambda " + site + " on this node");
    }

    /** Runs a remote host's static initializer. */
    public void runInitializer() {}

    /** Reads the static variables of a remote host that every node keeps. */
    public @Nullable Object[] readReplicated() {
        return new Object[0];
    }

    /** Sets what {@link #readReplicated} gave on node 0. */
    public void writeReplicated(@Nullable Object[] values) {}

    /** The names of a remote host's {@code @Shared} static variables that are not final, with commas between them. */
    public String sharedStatics() {
        return "";
    }

    /** Turns the replicated variables into constants of this JVM, and ends the host's checks for initialization. */
    public void publish() {}
}
