class Superclasses {
    static class Plain {}
    static class Thread {}

    static remote class OfPlain extends Plain {} // error: Plain
    static remote class OfOwnThread extends Thread {} // error: Thread
    static remote class OfException extends Exception {} // error: Exception
    static remote class OfJdkThread extends java.lang.Thread {}
    static remote class OfObject extends Object {}
}
