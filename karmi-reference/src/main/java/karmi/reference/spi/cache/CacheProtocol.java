package karmi.reference.spi.cache;

/** A protocol under which reads of copies and writes at the home are linearizable. Readers go by numbers of the caller's choice. */
public interface CacheProtocol {
    /** The home's side of one object. */
    interface Provider {
        /** Answers {@link CopyHolder#ask}. It never waits for a writer. */
        CopyOffer offer(int reader, long stamp, long mostBytes);

        /** Returns once no copy can be read any more, and the object is not barred. It waits for a bounded time. */
        void beforeWrite();
    }

    /** A reader's side of one object. */
    interface Replica {
        /** Whether the holder's state is current. Ask only after counting the reader, so that the state cannot be replaced. */
        boolean read();

        /** Tries to get a current state, if that is likely to pay. Returns false if the read should go to the home. */
        boolean refresh();

        /** No read that starts after this returns uses the state, nor any that has been asked for. */
        void invalidate();

        /** Forgets why the object was not worth asking for. */
        void reconsider();

        /** Counts a read that has gone to the home without {@link #refresh}. */
        void bypassed();
    }

    Provider provide(long objectNumber, CachedOriginal original);

    Replica replicate(CopyHolder holder);
}
