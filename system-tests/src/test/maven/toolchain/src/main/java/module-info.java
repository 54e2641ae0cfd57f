module probe {
    requires jp.runtime;
}
