package jp.internal.placement.adaptive;

/** A few milliseconds of a window. The kinds of calls are kept apart, so that the many local ones do not hide the others. */
final class SampleInterval {
    final CallSamples local = new CallSamples();
    final CallSamples remote = new CallSamples();
    final CallSamples streamed = new CallSamples();
    final CallSamples served = new CallSamples();

    /** The amounts of these are nanoseconds. */
    final CallSamples timed = new CallSamples();
}
