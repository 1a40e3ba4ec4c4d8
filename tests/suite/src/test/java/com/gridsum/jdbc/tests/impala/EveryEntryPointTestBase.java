package com.gridsum.jdbc.tests.impala;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test once through each door. */
@ParameterizedClass
@EnumSource(EntryPoint.class)
abstract class EveryEntryPointTestBase extends ImpalaTestBase {
  @Parameter EntryPoint entryPoint;

  @Override
  final EntryPoint entryPoint() {
    return entryPoint;
  }
}
