import jp.lang.RemoteClass;

class NotClasses {
    remote enum Colour { RED } // error: enum
    remote interface Service {} // error: interface
    static remote @interface Note {} // error: interface
    @RemoteClass
    record Pair(int a) {} // error: record
}
