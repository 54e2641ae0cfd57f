package karmi.transport.internal.rank;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;

/** Asks a PMI-1 server for the job's size, which {@code mpiexec -pmi-port} puts in no variable. */
final class PmiClient {
    private static final int TIMEOUT_MILLIS = 60_000;

    private PmiClient() {}

    static long jobSize(String address, long rank) throws IOException {
        try (Socket socket = connect("PMI_PORT", address)) {
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            socket.getOutputStream().write(("cmd=initack pmiid=" + rank + "\n").getBytes(US_ASCII));
            String size = await(in, "cmd=set size=").strip();
            await(in, "cmd=set debug=");
            // Without this, mpiexec takes the closed connection for a crash.
            socket.getOutputStream().write("cmd=finalize\n".getBytes(US_ASCII));
            await(in, "cmd=finalize_ack");
            return size.matches("[0-9]{1,9}") ? Long.parseLong(size) : -1;
        }
    }

    /** Connects to the {@code HOST:PORT} that a variable has given. */
    static Socket connect(String variable, String address) throws IOException {
        if (!address.matches(".+:[0-9]{1,5}")) {
            throw new IOException(variable + " names no host and port");
        }
        int colon = address.lastIndexOf(':');
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            int port = Integer.parseInt(address.substring(colon + 1));
            socket.connect(new InetSocketAddress(address.substring(0, colon), port), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            return socket;
        } catch (IOException | IllegalArgumentException e) {
            socket.close();
            throw new IOException(address + ", of " + variable + ", cannot be reached (" + e.getMessage() + ")", e);
        }
    }

    /** The rest of the next line with this start. */
    private static String await(BufferedReader in, String start) throws IOException {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (line.startsWith(start)) {
                return line.substring(start.length());
            }
        }
        throw new IOException("its PMI server has closed the connection");
    }
}
