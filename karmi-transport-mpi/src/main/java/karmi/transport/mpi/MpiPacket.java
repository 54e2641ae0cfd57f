package karmi.transport.mpi;

/**
 * The layout of one MPI message: the receiver's number for the link (4 bytes), the kind (2), and the length (2) of the
 * data that follow. Every kind but {@link #DATA} has one value (8) in their place.
 */
final class MpiPacket {
    static final int DATA = 0;

    /** The receiver may send so many more bytes. */
    static final int CREDIT = 1;

    /** A thread sleeps on the link, after so many packets. The next one needs a wake-up. */
    static final int ASLEEP = 2;

    /** Asks for a link, under the sender's number. The value is the listener and the sender's rank, 4 bytes each. */
    static final int OPEN = 3;

    /** The link is open, and has this number at the sender. */
    static final int ACCEPT = 4;

    /** The sender's last packet on the link, or its refusal to open it. A number is free once both ends have sent it. */
    static final int CLOSE = 5;

    /** The last packet from the rank with this number. It is answered in kind. */
    static final int BYE = 6;

    static final int TAG = 0;
    static final int KIND_AT = 4;
    static final int LENGTH_AT = 6;
    static final int HEADER = 8;

    /**
     * Below the 4 KiB, headers included, that Open MPI sends eagerly through shared memory. A larger message would need
     * its sender's help to arrive, and a sender that has stopped would hold up those of all other ranks.
     */
    static final int LARGEST = 4032;

    static final int MOST_DATA = LARGEST - HEADER;

    private MpiPacket() {}
}
