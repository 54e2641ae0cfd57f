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
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import karmi.reference.spi.StackReserve;

/**
 * A connection that went through a {@link ControlAcceptor}. Any thread may send, and one receives. They must be platform
 * threads: an interrupt would close the socket under a virtual one.
 */
public final class ControlLink implements Closeable {
    // Each takes the place of a message's first byte. Neither allocates, so a node whose heap is full still answers.
    private static final int BEAT = 254;
    private static final int ECHO = 255;

    /** A limit is counted in so many time-outs, so that a pause of this process, as by Ctrl-Z, costs only one. */
    private static final int TIMEOUTS = 4;

    private static final ControlMessage.Kind[] KINDS = ControlMessage.Kind.values();

    public final DataInputStream in;
    public final DataOutputStream out;
    private final Socket socket;

    private final String address;
    private volatile boolean heard;
    private volatile boolean patient;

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

    /** A broken link drops the message; the thread that receives is the one to notice. */
    @SuppressWarnings("EnumOrdinal") // Both ends run the same build.
    public synchronized void send(ControlMessage message) {
        try {
            out.write(message.kind().ordinal());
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

    /** Makes {@link #receive} throw {@link SocketTimeoutException} after so long a silence. */
    public void expectBeats(long limitMillis) throws IOException {
        socket.setSoTimeout((int) Math.min(limitMillis / TIMEOUTS + 1, Integer.MAX_VALUE));
        patient = true;
    }

    public ControlMessage receive() throws IOException {
        int code;
        do {
            code = in.readUnsignedByte();
            heard = true;
            if (code == BEAT) {
                sendByte(ECHO);
            }
        } while (code == BEAT || code == ECHO);
        if (code >= KINDS.length) {
            throw new IOException("a message is of no known kind");
        }
        ControlMessage.Kind kind = KINDS[code];
        long number = in.readLong();
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            char[] text = new char[in.readInt()];
            for (int i = 0; i < text.length; i++) {
                text[i] = in.readChar();
            }
            texts.add(new String(text));
        }
        return new ControlMessage(kind, number, texts);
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
                    if (!patient || timeouts == TIMEOUTS) {
                        throw e;
                    }
                }
            }
        }
    }
}
