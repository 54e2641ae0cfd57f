package karmi.serial;

import java.nio.ByteBuffer;

/**
 * Where a {@link Decoder} gets a message: the chunks that the sender's {@link ByteSink} got, in order.
 *
 * <p>A chunk lies between a buffer's position and its limit. The decoder advances the position and changes nothing
 * else. It is done with a buffer when it asks for the next one or the message ends. A message marks its own end, so the
 * decoder asks for every chunk of an intact message and for no more.
 *
 * <p>What a source throws reaches the decoder's caller unchanged, and the connection must then be closed.
 */
public interface ByteSource {
    /** Gives a message's first chunk. {@link Decoder#begin} calls this once. */
    ByteBuffer open();

    /** Waits for the message's next chunk. Throws if the message has none, which means that it was cut short. */
    ByteBuffer next();
}
