#pragma once
#include <optional>
#include <string>

std::optional<std::string> findFault(const char* name);
