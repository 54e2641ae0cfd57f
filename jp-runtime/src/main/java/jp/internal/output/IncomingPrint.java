package jp.internal.output;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * The print that is arriving over one link, a piece at a time, since a node's heap may not fit the whole. On the link it is a
 * header, and then parts that each start with their length, the last with its complement. One byte answers it.
 */
final class IncomingPrint {
    // The answers.
    static final int WRITTEN = 0;
    static final int NOT_WRITTEN = 1;
    /** A relay above has died, so the node that printed must send it again. */
    static final int AGAIN = 2;

    private static final int USUAL_PRINT_BYTES = 8192;

    final byte[] piece = new byte[USUAL_PRINT_BYTES];
    int count;

    int stream;
    int origin;
    /** Counts the prints of the origin. */
    long number;

    private final DataInputStream in;
    private int leftOfPart;
    private boolean inLastPart;
    private boolean broken;

    IncomingPrint(DataInputStream in) {
        this.in = in;
    }

    static void writeHeader(DataOutputStream out, int stream, int origin, long number) throws IOException {
        out.writeByte(stream);
        out.writeInt(origin);
        out.writeLong(number);
    }

    static void writePart(DataOutputStream out, byte[] bytes, int offset, int length, boolean last) throws IOException {
        out.writeInt(last ? ~length : length);
        out.write(bytes, offset, length);
    }

    /** Waits for the next print, and reads its first piece. */
    void begin() throws IOException {
        stream = in.readByte();
        origin = in.readInt();
        number = in.readLong();
        inLastPart = false;
        readPiece();
    }

    boolean isLastPiece() {
        return broken || (inLastPart && leftOfPart == 0);
    }

    /** Returns false after the last piece. If the link breaks, an empty piece ends the print, so that the links above stay usable. */
    boolean nextPiece() {
        if (isLastPiece()) {
            return false;
        }
        try {
            readPiece();
        } catch (IOException e) {
            count = 0;
            broken = true;
        }
        return true;
    }

    boolean isBroken() {
        return broken;
    }

    private void readPiece() throws IOException {
        if (leftOfPart == 0) {
            int length = in.readInt();
            inLastPart = length < 0;
            leftOfPart = inLastPart ? ~length : length;
        }
        count = Math.min(leftOfPart, piece.length);
        in.readFully(piece, 0, count);
        leftOfPart -= count;
    }
}
