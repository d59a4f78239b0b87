#pragma once

// The whole public API.
#include "freqbound/audit.h"
#include "freqbound/bound.h"
#include "freqbound/budget.h"
#include "freqbound/cluster.h"
#include "freqbound/count.h"
#include "freqbound/data.h"
#include "freqbound/info.h"
#include "freqbound/levels.h"
#include "freqbound/listing.h"
#include "freqbound/mine.h"
#include "freqbound/output.h"
#include "freqbound/queries.h"
#include "freqbound/rules.h"
#include "freqbound/source.h"
#include "freqbound/summary.h"
#include "freqbound/version.h"
