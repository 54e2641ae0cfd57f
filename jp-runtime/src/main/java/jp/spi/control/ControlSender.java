package jp.spi.control;

/** Takes messages for the other end of a control connection, from any platform thread. */
public interface ControlSender {
    /** A broken connection drops the message; the thread that receives is the one to notice. */
    void send(ControlMessage message);
}
