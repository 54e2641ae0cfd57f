package jp.spi.control;

/**
 * A message as it travels on a {@link ControlLink}, which may be one of several on its way.
 *
 * @param client the node or rank that it is from, or for
 * @param number its place in that client's {@link MessageSequence}, from 1; or 0 if it is never repeated
 * @param received how many numbered messages its sender has had from the other end
 */
record ControlEnvelope(int client, long number, long received, ControlMessage message) {}
