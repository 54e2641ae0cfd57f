module teller {
    requires bank;
    requires jp.runtime;
}
