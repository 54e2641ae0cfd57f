package karmi.transport.internal.rank;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Asks a PMIx server for the job's size, which {@code prterun} puts in no variable. JDK 17 cannot call OpenPMIx, so this does
 * what its {@code PMIx_Init} and {@code PMIx_Finalize} do, in the wire format of version 4.1, which later servers keep.
 */
final class PmixClient {
    /** The ranks of the job, and those on this host. */
    record Sizes(long job, long local) {}

    private static final String SERVER = "PMIX_SERVER_URI41";
    private static final int HEADER_BYTES = 16;
    private static final int FIRST_REQUEST_TAG = 100;
    private static final byte JOB_INFO = 0;
    private static final byte FINALIZE = 5;
    private static final byte SIMPLE_CLIENT = 0;
    private static final byte UNDESCRIBED_BUFFERS = 1;

    /** A count of one, which as a signed number is doubled. */
    private static final byte ONE_VALUE = 2;

    private static final char UINT32 = 14;

    private final DataInputStream in;
    private final Socket socket;
    private int index;

    private PmixClient(Socket socket) throws IOException {
        this.socket = socket;
        in = new DataInputStream(socket.getInputStream());
    }

    static Sizes ask(Map<String, String> environment, int rank) throws IOException {
        String address = environment.getOrDefault(SERVER, "").replaceFirst(".*;tcp[46]://", "");
        try (Socket socket = PmiClient.connect(SERVER, address)) {
            PmixClient client = new PmixClient(socket);
            client.introduce(environment.getOrDefault("PMIX_NAMESPACE", ""), rank);
            String info = client.request(JOB_INFO);
            // Without this, prterun takes the rank's end for a crash.
            client.request(FINALIZE);
            return new Sizes(numberIn(info, "pmix.job.size"), numberIn(info, "pmix.local.size"));
        } catch (EOFException e) {
            throw new IOException("its PMIx server has closed the connection", e);
        }
    }

    private void introduce(String namespace, int rank) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream body = new DataOutputStream(bytes);
        body.writeBytes("native\0");
        body.writeInt(2 * Integer.BYTES);
        ByteBuffer user = ByteBuffer.allocate(2 * Integer.BYTES);
        user.order(ByteOrder.nativeOrder()).putInt(own("uid")).putInt(own("gid"));
        body.write(user.array());
        body.write(SIMPLE_CLIENT);
        body.writeBytes(namespace + "\0");
        body.writeInt(rank);
        body.writeBytes("4.1.0\0v41\0");
        body.write(UNDESCRIBED_BUFFERS);
        body.writeBytes("hash\0");
        // Only this first header is in the host's byte order.
        ByteBuffer message = ByteBuffer.allocate(HEADER_BYTES + bytes.size());
        message.order(ByteOrder.nativeOrder());
        message.putInt(-1).putInt(-1).putInt(bytes.size()).putInt(0).put(bytes.toByteArray());
        socket.getOutputStream().write(message.array());
        int status = in.readInt();
        if (status != 0) {
            throw new IOException("its PMIx server has refused it with status " + status);
        }
        index = in.readInt();
    }

    /** Gives the answer with one char for each byte. */
    private String request(byte command) throws IOException {
        int tag = FIRST_REQUEST_TAG + command;
        ByteBuffer message = ByteBuffer.allocate(HEADER_BYTES + 2);
        message.putInt(index).putInt(tag).putInt(2).putInt(0).put(ONE_VALUE).put(command);
        socket.getOutputStream().write(message.array());
        while (true) {
            byte[] bytes = new byte[HEADER_BYTES];
            in.readFully(bytes);
            ByteBuffer header = ByteBuffer.wrap(bytes);
            byte[] answer = in.readNBytes(Math.max(0, header.getInt(2 * Integer.BYTES)));
            // Events come with other tags.
            if (header.getInt(Integer.BYTES) == tag) {
                return new String(answer, ISO_8859_1);
            }
        }
    }

    /** The value of a key, or -1. Some keys have a byte of flags before the type. A number has seven bits a byte. */
    private static long numberIn(String info, String key) {
        Matcher entry = Pattern.compile(Pattern.quote(key) + "\0.??" + UINT32 + "([\\x80-\\xFF]{0,4}[\\x00-\\x7F])")
                .matcher(info);
        if (!entry.find()) {
            return -1;
        }
        long number = 0;
        for (int at = entry.end(1) - 1; at >= entry.start(1); at--) {
            number = (number << 7) | (info.charAt(at) & 0x7F);
        }
        return number;
    }

    private static int own(String id) throws IOException {
        return (Integer) Files.getAttribute(Path.of("/proc/self"), "unix:" + id);
    }
}
