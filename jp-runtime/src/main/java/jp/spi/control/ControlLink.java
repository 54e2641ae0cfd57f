package jp.spi.control;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import karmi.reference.spi.StackReserve;
import org.jspecify.annotations.Nullable;

/**
 * A connection that went through a {@link ControlAcceptor}. Any thread may send, and one receives. They must be platform
 * threads: an interrupt would close the socket under a virtual one.
 */
public final class ControlLink implements ControlSender, MessageSequence.Route, Closeable {
    /** Runs on the thread that receives. */
    interface BeatWatcher {
        void beaten();

        /** This is repeated while the silence lasts. */
        void silent();
    }

    // Each takes the place of a message's first byte. Neither allocates, so a node whose heap is full still answers.
    private static final int BEAT = 254;
    private static final int ECHO = 255;

    /** A limit is counted in so many time-outs, so that a pause of this process, as by Ctrl-Z, costs only one. */
    private static final int TIMEOUTS = 4;

    /** Those of a {@link BeatWatcher} must be longer than a beat, since each allocates. */
    private static final int TIMEOUTS_OF_WATCHER = 2;

    private static final int TRIES_WITH_FULL_HEAP = 30;
    private static final long PAUSE_WITH_FULL_HEAP_NANOS = 100_000_000;

    private static final ControlMessage.Kind[] KINDS = ControlMessage.Kind.values();

    public final DataInputStream in;
    public final DataOutputStream out;
    private final Socket socket;

    private final String address;
    private volatile boolean heard;
    private volatile long limitMillis;
    private volatile int timeoutMillis;
    private volatile @Nullable BeatWatcher watcher;

    /**
     * Takes a connected socket.
     *
     * @param carrier that socket, or TLS on top of it. It is never closed itself, since TLS would first wait for a
     *     stuck writer, and then write to a peer that may be frozen.
     */
    ControlLink(Socket socket, Socket carrier, String address) throws IOException {
        this.socket = socket;
        this.address = address;
        socket.setKeepAlive(true);
        in = new DataInputStream(new BufferedInputStream(new PatientInput(carrier.getInputStream())));
        out = new DataOutputStream(
                carrier == socket
                        ? new BufferedOutputStream(socket.getOutputStream())
                        : new RoomyOutput(carrier.getOutputStream()));
    }

    /** For a link that carries plain bytes in place of messages. */
    public DataInputStream input() {
        return in;
    }

    /** As {@link #input}. Its users take turns, and flush. */
    public DataOutputStream output() {
        return out;
    }

    /** At a client, the acceptor's address that worked. */
    public String address() {
        return address;
    }

    InetAddress localAddress() {
        return socket.getLocalAddress();
    }

    @Override
    public void send(ControlMessage message) {
        send(new ControlEnvelope(0, 0, 0, message));
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Both ends run the same build.
    public synchronized void send(ControlEnvelope envelope) {
        ControlMessage message = envelope.message();
        try {
            out.write(message.kind().ordinal());
            out.writeInt(envelope.client());
            out.writeLong(envelope.number());
            out.writeLong(envelope.received());
            out.writeLong(message.number());
            out.writeInt(message.texts().size());
            // With a full heap, an iterator could fail here and leave half a message.
            for (int i = 0; i < message.texts().size(); i++) {
                String text = message.texts().get(i);
                out.writeInt(text.length());
                out.writeChars(text);
            }
            out.flush();
        } catch (IOException e) {
            close();
        }
    }

    /** Asks the other end for a sign of life, which its {@link #receive} gives. */
    public void beat() {
        sendByte(BEAT);
    }

    private synchronized void sendByte(int code) {
        try {
            out.write(code);
            out.flush();
        } catch (IOException e) {
            close();
        }
    }

    /** Whether anything has arrived since the last time that this was asked. One thread asks. */
    public boolean wasHeard() {
        boolean answer = heard;
        if (answer) {
            heard = false;
        }
        return answer;
    }

    /** Makes {@link #receive} throw {@link SocketTimeoutException} after so long a silence, or with 0 never. */
    public void expectBeats(long millis) throws IOException {
        if (watcher == null) {
            timeOutAfter(millis / TIMEOUTS + 1);
        }
        limitMillis = millis;
    }

    /** Tells the watcher of each beat, and of a silence of this length. */
    void watch(long silenceMillis, BeatWatcher watching) throws IOException {
        watcher = watching;
        timeOutAfter(silenceMillis / TIMEOUTS_OF_WATCHER + 1);
    }

    private void timeOutAfter(long millis) throws IOException {
        timeoutMillis = (int) Math.min(millis, Integer.MAX_VALUE);
        socket.setSoTimeout(timeoutMillis);
    }

    public ControlMessage receive() throws IOException {
        return receiveEnvelope().message();
    }

    /** A relay must not die of another's message while its program has filled the heap for a moment. */
    ControlEnvelope receiveEnvelope() throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                return readEnvelope();
            } catch (OutOfMemoryError e) {
                if (tries == TRIES_WITH_FULL_HEAP) {
                    throw e;
                }
                in.reset();
                LockSupport.parkNanos(PAUSE_WITH_FULL_HEAP_NANOS);
            }
        }
    }

    private ControlEnvelope readEnvelope() throws IOException {
        int code;
        do {
            in.mark(Integer.MAX_VALUE);
            code = in.readUnsignedByte();
            heard = true;
            if (code == BEAT) {
                sendByte(ECHO);
                BeatWatcher watching = watcher;
                if (watching != null) {
                    watching.beaten();
                }
            }
        } while (code == BEAT || code == ECHO);
        if (code >= KINDS.length) {
            throw new IOException("a message is of no known kind");
        }
        ControlMessage.Kind kind = KINDS[code];
        int client = in.readInt();
        long place = in.readLong();
        long received = in.readLong();
        long number = in.readLong();
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            char[] text = new char[in.readInt()];
            for (int i = 0; i < text.length; i++) {
                text[i] = in.readChar();
            }
            texts.add(new String(text));
        }
        return new ControlEnvelope(client, place, received, new ControlMessage(kind, number, texts));
    }

    /** Never blocks, and ends a send or receive that is under way. */
    @Override
    public void close() {
        closeQuietly(socket);
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // The descriptor is released all the same.
        }
    }

    /**
     * Makes a stack that is too short for TLS overflow at a message's first byte, where that harms nothing. Within a
     * record it would cost the link. A print comes here on the program's own stack.
     */
    private static final class RoomyOutput extends BufferedOutputStream {
        private static final int FRAMES_OF_TLS = 200;

        RoomyOutput(OutputStream output) {
            super(output);
        }

        @Override
        public synchronized void write(int value) throws IOException {
            if (count == 0) {
                StackReserve.require(FRAMES_OF_TLS);
            }
            super.write(value);
        }
    }

    private final class PatientInput extends FilterInputStream {
        PatientInput(InputStream input) {
            super(input);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            for (int timeouts = 1; ; timeouts++) {
                try {
                    return super.read(bytes, offset, length);
                } catch (SocketTimeoutException e) {
                    long limit = limitMillis;
                    if (timeoutMillis == 0 || (limit > 0 && (long) timeouts * timeoutMillis >= limit)) {
                        throw e;
                    }
                    BeatWatcher watching = watcher;
                    if (watching != null && timeouts >= TIMEOUTS_OF_WATCHER) {
                        watching.silent();
                    }
                }
            }
        }
    }
}
