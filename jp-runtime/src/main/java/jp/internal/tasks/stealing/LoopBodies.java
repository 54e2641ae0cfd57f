package jp.internal.tasks.stealing;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import jp.gen.Copies;

/** One thread's copies of the bodies of the last loops that it has worked on. Nobody tells it when a loop has ended. */
final class LoopBodies {
    private static final int MOST = 8;

    /** A thread's part in one loop. */
    static final class Body {
        final Object function;

        /** How many iterations this thread runs between two looks at its queue. */
        int grain = 1;

        private Body(Object function) {
            this.function = function;
        }
    }

    private final Map<Long, SoftReference<Body>> byLoop = new LinkedHashMap<>(MOST, 0.75f, true);

    Body of(ParallelLoop loop) {
        SoftReference<Body> known = byLoop.get(loop.id);
        Body body = known == null ? null : known.get();
        if (body == null) {
            body = new Body(Copies.argument(loop.function, loop.name().label()));
            byLoop.put(loop.id, new SoftReference<>(body));
            if (byLoop.size() > MOST) {
                byLoop.remove(byLoop.keySet().iterator().next());
            }
        }
        return body;
    }
}
