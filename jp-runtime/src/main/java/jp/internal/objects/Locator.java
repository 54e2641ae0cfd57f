package jp.internal.objects;

import java.util.Objects;
import jp.gen.Moved;
import jp.internal.directory.Directory;
import jp.internal.directory.Entry;
import jp.internal.directory.Location;
import jp.internal.job.Job;
import jp.lang.RemoteError;
import org.jspecify.annotations.Nullable;

/** Finds an object that has moved. */
public final class Locator {
    private static final class Remote {
        static final Builtin LOCATE = Builtin.ofStatic(Remote.class, "locate", args -> {
            Identity identity = Identities.directory().find((Long) args.get(0));
            return identity == null ? null : locate(identity);
        });

        static final Builtin WHERE = Builtin.of(
                Remote.class,
                Handle.class,
                "where",
                (self, args) -> Job.current().node());
    }

    private Locator() {}

    /** The node where an object lives now. */
    public static int nodeOf(Object object) {
        return Guard.ENABLED && object instanceof Handle handle
                ? Remote.WHERE.ask(handle, Integer.class)
                : Identities.nodeOf(object);
    }

    /** Corrects a stand-in whose call did not find the object, so that the call can be made again. */
    public static void follow(Handle object, Moved news) {
        Identity identity = Objects.requireNonNull(object.identity);
        if (news.moves() == Crossing.UNDER_WAY) {
            Crossing.await(identity, news.node());
            return;
        }
        if (Identities.directory().learn(identity, new Location(news.node(), news.moves()))) {
            return;
        }
        if (locate(identity) == null) {
            throw new RemoteError("No node has this " + object.getClass().getName() + " any more: it was collected");
        }
    }

    /** Asks along the chain of lenders. Gives null if that no longer knows the object. */
    private static @Nullable Location locate(Identity identity) {
        Directory<Identity> directory = Identities.directory();
        while (true) {
            Location before;
            int lender;
            synchronized (directory) {
                before = identity.location();
                lender = directory.lenderOf(identity);
            }
            if (lender == Entry.NOBODY) {
                return before;
            }
            if (Remote.LOCATE.callNode(lender, identity.id) instanceof Location found) {
                directory.learn(identity, found);
                return found;
            }
            // The lender forgets the object only after this node has let go: because it has moved here, or is unused.
            if (identity.location().moves() == before.moves()) {
                return null;
            }
        }
    }
}
