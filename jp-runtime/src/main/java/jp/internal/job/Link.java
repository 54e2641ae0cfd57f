package jp.internal.job;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * A connection that went through a {@link Gate}. Any thread may send, and one receives. They must be platform
 * threads: an interrupt would close the socket under a virtual one.
 */
public final class Link implements Closeable {
    final DataInputStream in;
    final DataOutputStream out;
    private final Socket socket;

    private final String address;

    Link(Socket socket, String address) throws IOException {
        this.socket = socket;
        this.address = address;
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    }

    /** At a guest, the gate's address that worked. */
    public String address() {
        return address;
    }

    /** A broken link drops the message; the thread that receives is the one to notice. */
    public synchronized void send(Message message) {
        try {
            out.writeUTF(message.kind().name());
            out.writeLong(message.number());
            out.writeInt(message.texts().size());
            for (String text : message.texts()) {
                out.writeInt(text.length());
                out.writeChars(text);
            }
            out.flush();
        } catch (IOException e) {
            close();
        }
    }

    public Message receive() throws IOException {
        Message.Kind kind = Message.Kind.valueOf(in.readUTF());
        long number = in.readLong();
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            char[] text = new char[in.readInt()];
            for (int i = 0; i < text.length; i++) {
                text[i] = in.readChar();
            }
            texts.add(new String(text));
        }
        return new Message(kind, number, texts);
    }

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
}
