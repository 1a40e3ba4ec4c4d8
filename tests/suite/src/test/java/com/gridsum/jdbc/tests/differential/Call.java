package com.gridsum.jdbc.tests.differential;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A method with its arguments. Methods are found by reflection, so that none is forgotten. */
record Call(Method method, List<?> arguments) {
  /** Each public method of the type, once for each list of arguments that it is given. */
  static List<Call> of(Class<?> type, Function<Method, List<? extends List<?>>> arguments) {
    Map<String, Call> calls = new TreeMap<>();
    List<Method> methods = new ArrayList<>(List.of(type.getMethods()));
    methods.sort(Comparator.comparing(Method::toString));
    for (Method method : methods) {
      if (method.getDeclaringClass() != Object.class && !Modifier.isStatic(method.getModifiers())) {
        for (List<?> list : arguments.apply(method)) {
          Call call = new Call(method, list);
          calls.putIfAbsent(call.toString(), call);
        }
      }
    }
    return List.copyOf(calls.values());
  }

  /** The method's name and the simple names of its parameters' types. */
  static String signature(Method method) {
    return Arrays.stream(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(", ", method.getName() + "(", ")"));
  }

  String name() {
    return method.getName();
  }

  Object on(Object target) throws Exception {
    try {
      // The class that declares a public method need not be public.
      method.setAccessible(true);
      Object value = method.invoke(target, arguments.toArray());
      return method.getReturnType() == void.class ? "done" : value;
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Exception failure) {
        throw failure;
      }
      throw new IllegalStateException(e.getCause());
    }
  }

  @Override
  public String toString() {
    return arguments.stream().map(Call::show).collect(Collectors.joining(", ", name() + "(", ")"));
  }

  private static String show(Object argument) {
    if (argument instanceof Class<?> type) {
      return type.getSimpleName();
    } else if (argument instanceof String[] names) {
      return Arrays.toString(names);
    } else if (argument instanceof int[] numbers) {
      return Arrays.toString(numbers);
    } else if (argument instanceof String text) {
      return "'" + text + "'";
    } else if (argument instanceof java.util.Calendar) {
      return "Calendar";
    } else if (argument instanceof java.util.concurrent.Executor) {
      return "Executor";
    }
    return String.valueOf(argument);
  }
}
