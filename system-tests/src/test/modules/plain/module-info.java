/** For javac. It does not read the runtime. */
module plain {
    requires bank;
}
