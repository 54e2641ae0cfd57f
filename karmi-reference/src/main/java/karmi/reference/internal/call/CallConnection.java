package karmi.reference.internal.call;

import karmi.reference.internal.ReferenceLoans;
import karmi.reference.internal.ShapeCache;
import karmi.serial.Decoder;
import karmi.serial.Encoder;
import karmi.serial.SerialSettings;
import karmi.transport.Link;
import karmi.transport.spi.frame.FrameReader;
import karmi.transport.spi.frame.FrameWriter;
import org.jspecify.annotations.Nullable;

/** A link that carries requests one way and replies the other, and what each end remembers about it. */
abstract class CallConnection {
    // A request's first frame starts with the logical thread (16 bytes), the depth (4), the floor (4), the object
    // number (8) and the operation's number (4). A new operation is the inverted length of its name, which follows.
    static final int REQUEST_HEADER = 36;

    final Link link;
    final int number;
    final String peerName;
    final FrameReader inbox;
    final FrameWriter outbox;
    final ReferenceLoans loans;
    final Encoder encoder;
    final Decoder decoder;

    /** How many requests have begun. Both ends count alike, so this names a call. */
    long requests;

    /** How many replies the client has seen or will see, those that were given up included. */
    long replies;

    /** Set while a frame is on its way. If an error leaves it set, the stream's state is unknown. */
    boolean torn;

    /** The size of all frames so far, in both directions. */
    long bytes;

    @Nullable
    ShapeCache shapes;

    volatile boolean closed;

    CallConnection(EndpointState endpoint, Link link, int number, String peerName, int member) {
        this.link = link;
        this.number = number;
        this.peerName = peerName;
        this.inbox = new FrameReader(link);
        this.outbox = new FrameWriter(link);
        SerialSettings settings = endpoint.settings().serial().withPeerName(peerName);
        this.loans = new ReferenceLoans(endpoint.settings().policy(), member);
        this.encoder = new Encoder(loans, settings);
        this.decoder = new Decoder(loans, settings);
    }

    /** Any thread may call this, any number of times. */
    void close() {
        closed = true;
        link.close();
        outbox.release();
    }
}
